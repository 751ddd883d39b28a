// What mdBook's own scripts define before ours run.

declare const path_to_root: string;

declare const hljs: {
  highlight(language: string, code: string, ignoreIllegals: boolean): { value: string };
  highlightBlock(block: Element): void;
};
