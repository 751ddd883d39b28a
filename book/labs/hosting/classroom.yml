name: Autograding Tests
on: [push, repository_dispatch]
permissions: { checks: write, actions: read, contents: read }
jobs:
  run-autograding-tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && cargo install --locked --git "$SOURCE" poolbook
        env: { SOURCE: "${{ vars.POOLBOOK_GIT }}" }
      - id: c1
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: below-core
          command: poolbook lab grade --lab execute --only below-core
          max-score: 10
      - id: c2
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: queues-at-core
          command: poolbook lab grade --lab execute --only queues-at-core
          max-score: 10
      - id: c3
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: grows-when-full
          command: poolbook lab grade --lab execute --only grows-when-full
          max-score: 10
      - id: c4
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: refuses-after-shutdown
          command: poolbook lab grade --lab execute --only refuses-after-shutdown
          max-score: 10
      - id: c5
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: lost-race-for-core
          command: poolbook lab grade --lab execute --only lost-race-for-core
          max-score: 10
      - id: c6
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: never-no-worker
          command: poolbook lab grade --lab execute --only never-no-worker
          max-score: 15
      - id: c7
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: races-shutdown
          command: poolbook lab grade --lab execute --only races-shutdown
          max-score: 25
      - id: c8
        uses: classroom-resources/autograding-command-grader@v1
        with:
          test-name: no-thread
          command: poolbook lab grade --lab execute --only no-thread
          max-score: 10
      - uses: classroom-resources/autograding-grading-reporter@v1
        env:
          C1_RESULTS: ${{ steps.c1.outputs.result }}
          C2_RESULTS: ${{ steps.c2.outputs.result }}
          C3_RESULTS: ${{ steps.c3.outputs.result }}
          C4_RESULTS: ${{ steps.c4.outputs.result }}
          C5_RESULTS: ${{ steps.c5.outputs.result }}
          C6_RESULTS: ${{ steps.c6.outputs.result }}
          C7_RESULTS: ${{ steps.c7.outputs.result }}
          C8_RESULTS: ${{ steps.c8.outputs.result }}
        with:
          runners: c1,c2,c3,c4,c5,c6,c7,c8
