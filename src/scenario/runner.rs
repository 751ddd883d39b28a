//! Carrying out a scenario's commands on a pool, inside a simulation.
//!
//! Chapter: book/src/reference.md

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::sync::Arc;

use super::board::{Board, Handle};
use super::command::{
    Command, Order, PoolSpec, QueueSpec, Script, Setting, Shape, Spawn, TaskIndex,
};
use super::{Standing, Status, Step};
use crate::sim::{self, inside};
use crate::sync::AtomicI32;
use crate::trace::event::Event;
use crate::{Builder, Cancel, ConfigError, Queue, Task, ThreadPool, ThreadSettings};

/// How the scenario stands at its end, or the line that made no sense and why.
pub(super) type Verdict = Result<Standing, (usize, String)>;

/// Kept outside the simulation, so that it survives one that is stopped.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) line: usize,
    /// `None` if nobody wants them.
    pub(super) steps: Option<Vec<Step>>,
}

struct Runner {
    script: Arc<Script>,
    pool: ThreadPool,
    board: Arc<Board>,
    spawn: Arc<AtomicI32>,
    /// Each task, until it is given to the pool, and its handle.
    tasks: Vec<(Cell<Option<Task>>, Handle)>,
    /// Tasks that came back. They are kept so that, as in Java, their futures stay pending.
    shelf: RefCell<Vec<Task>>,
}

pub(super) fn run(script: &Arc<Script>, progress: &RefCell<Progress>) -> Verdict {
    let runner =
        Runner::new(script).map_err(|error| (script.lines[0].number, error.to_string()))?;
    let runner = Rc::new(runner);
    let verdict = runner.play(progress);

    inside::wind_down();
    runner.pool.shutdown_now();
    for task in
        (0..script.tasks.len()).filter(|task| runner.board.status(*task) == Some(Status::Running))
    {
        runner.handle(task).tell(Order::Finish);
    }
    verdict
}

impl Runner {
    fn new(script: &Arc<Script>) -> Result<Self, ConfigError> {
        let spawn = Arc::new(AtomicI32::new(script.pool.spawn as i32));
        let pool = build(&script.pool, spawn.clone())?;
        let board = Arc::new(Board::new(script.tasks.len()));
        pool.tracer.add(board.clone());
        // Made in advance, so that a task has the same id under every schedule.
        let tasks = (0..script.tasks.len()).map(|index| Handle::new(script, index, &board, &pool));
        let tasks = tasks.map(|(task, handle)| (Cell::new(Some(task)), handle)).collect();
        Ok(Self { script: script.clone(), pool, board, spawn, tasks, shelf: RefCell::default() })
    }

    fn play(self: &Rc<Self>, progress: &RefCell<Progress>) -> Verdict {
        let named = |(task, status): (TaskIndex, Status)| {
            (self.script.tasks[task].name.to_string(), status)
        };
        for (index, line) in self.script.lines.iter().enumerate() {
            if inside::is_winding_down() {
                return Err(Default::default());
            }
            progress.borrow_mut().line = line.number;
            inside::emit(Event::Command, Some(&line.text));
            let ok = match &line.command {
                Command::Race(parts) => self.race(index, parts),
                command => self.perform(command, Pace::Settling),
            };
            let ok = ok.map_err(|problem| (line.number, problem))?;
            if !ok {
                inside::emit(Event::Note, Some(&declined(&line.command).into()));
            }
            if progress.borrow().steps.is_some() {
                let (stats, changed) = (self.pool.stats(), self.board.take_changes());
                let step = Step {
                    line: line.number,
                    ok,
                    stats,
                    changed: changed.into_iter().map(named).collect(),
                };
                progress.borrow_mut().steps.get_or_insert_default().push(step);
            }
        }
        let stats = self.pool.stats();
        let statuses =
            (0..self.tasks.len()).filter_map(|task| Some((task, self.board.status(task)?)));
        Ok(Standing {
            state: stats.state,
            workers: stats.workers,
            tasks: statuses.map(named).collect(),
        })
    }

    fn race(self: &Rc<Self>, line: usize, parts: &[Command]) -> Result<bool, String> {
        for part in parts {
            if let Command::End(tasks, _) = part {
                tasks.iter().try_for_each(|task| self.require_running(*task))?;
            }
        }
        let threads: Vec<_> = (0..parts.len())
            .map(|part| {
                let runner = self.clone();
                sim::spawn(&format!("t{}", part + 1), move || {
                    match &runner.script.lines[line].command {
                        Command::Race(parts) => runner.perform(&parts[part], Pace::Racing),
                        _ => unreachable!("this line is a race"),
                    }
                })
            })
            .collect();
        sim::settle();
        threads.into_iter().try_fold(true, |ok, thread| Ok(thread.join()? && ok))
    }

    /// Says whether the pool went along with the command.
    fn perform(&self, command: &Command, pace: Pace) -> Result<bool, String> {
        let pool = &self.pool;
        let each = |tasks: &[TaskIndex], act: &dyn Fn(TaskIndex) -> Result<bool, String>| {
            tasks
                .iter()
                .try_fold(true, |ok, task| act(*task).map(|this_one| pace.after(this_one) && ok))
        };
        let ok = match command {
            Command::Start(tasks) => return each(tasks, &|task| Ok(self.start(task))),
            Command::End(tasks, order) => return each(tasks, &|task| self.end(task, *order, pace)),
            Command::Cancel(tasks) => return each(tasks, &|task| Ok(self.cancel(task))),
            Command::Remove(tasks) => return each(tasks, &|task| Ok(self.remove(task))),
            Command::Set(setting) => self.set(setting).is_ok(),
            Command::Prestart => pool.prestart_core_thread(),
            Command::PrestartAll => pool.prestart_all_core_threads() > 0,
            other => {
                match other {
                    Command::Purge => _ = pool.purge(),
                    Command::Advance(duration) => sim::advance(*duration),
                    Command::Shutdown => pool.shutdown(),
                    Command::ShutdownNow => self.shelve(pool.shutdown_now()),
                    _ => {}
                }
                true
            }
        };
        Ok(pace.after(ok))
    }

    fn start(&self, task: TaskIndex) -> bool {
        let task = self.tasks[task].0.take().expect("the parser lets a name be used once");
        self.shelve(self.pool.execute(task).err().map(|rejected| rejected.into_task()));
        true
    }

    fn end(&self, task: TaskIndex, order: Order, pace: Pace) -> Result<bool, String> {
        // A race has checked this before its start. Now another part may have ended the task.
        if pace == Pace::Settling {
            self.require_running(task)?;
        }
        self.handle(task).tell(order);
        Ok(true)
    }

    fn cancel(&self, task: TaskIndex) -> bool {
        self.handle(task).future.as_ref().is_some_and(|future| future.cancel(Cancel::Interrupt))
    }

    fn remove(&self, task: TaskIndex) -> bool {
        self.pool.remove(self.handle(task).id).map(|task| self.shelve([task])).is_some()
    }

    fn set(&self, setting: &Setting) -> Result<(), ConfigError> {
        match setting {
            Setting::Core(core) => return self.pool.set_core_size(*core),
            Setting::Max(max) => return self.pool.set_max_size(*max),
            Setting::KeepAlive(keep_alive) => return self.pool.set_keep_alive(*keep_alive),
            Setting::CoreTimeout(on) => return self.pool.set_core_timeout(*on),
            Setting::Policy(policy) => self.pool.set_policy(policy.clone()),
            Setting::Spawn(spawn) => self.spawn.store(*spawn as i32),
        }
        Ok(())
    }

    fn require_running(&self, task: TaskIndex) -> Result<(), String> {
        let name = &self.script.tasks[task].name;
        match self.board.status(task) {
            Some(Status::Running) => Ok(()),
            Some(status) => Err(format!("expected a running task, but `{name}` is {status}")),
            None => Err(format!("expected a running task, but `{name}` has not started")),
        }
    }

    fn handle(&self, task: TaskIndex) -> &Handle {
        &self.tasks[task].1
    }

    fn shelve(&self, tasks: impl IntoIterator<Item = Task>) {
        self.shelf.borrow_mut().extend(tasks);
    }
}

/// Whether the pool comes to rest after each thing that a command does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Settling,
    Racing,
}

impl Pace {
    fn after(self, ok: bool) -> bool {
        if self == Self::Settling {
            sim::settle();
        }
        ok
    }
}

fn declined(command: &Command) -> &'static str {
    match command {
        Command::Set(_) => "the setting is refused",
        Command::Remove(_) => "nothing to remove: not in the queue",
        Command::Cancel(_) => "too late to cancel",
        Command::Race(_) => "a part of the race was declined",
        _ => "starts nobody",
    }
}

fn build(spec: &PoolSpec, spawn: Arc<AtomicI32>) -> Result<ThreadPool, ConfigError> {
    let builder = match spec.shape {
        Shape::Fixed(size) => Builder::fixed(size),
        Shape::Cached => Builder::cached(),
        Shape::Sized { core, max, queue, keep_alive, core_timeout } => {
            let queue = match queue {
                QueueSpec::Unbounded => Queue::unbounded(),
                QueueSpec::HandOff => Queue::hand_off(),
                QueueSpec::Bounded(capacity) => Queue::bounded(capacity),
            };
            let sized = ThreadPool::builder().core_size(core).max_size(max).queue(queue);
            sized.keep_alive(keep_alive).core_timeout(core_timeout)
        }
    };
    let factory = move |_| {
        let fails_once = || spawn.compare_and_set(Spawn::FailOnce as i32, Spawn::Ok as i32);
        if spawn.load() == Spawn::Fail as i32 || fails_once() {
            return Err(io::Error::other("the scenario says spawn=fail"));
        }
        Ok(ThreadSettings::new())
    };
    builder.policy(spec.policy.clone()).thread_factory(factory).build()
}
