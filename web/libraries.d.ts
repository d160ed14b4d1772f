// The parts of CodeMirror 5 and KaTeX that the scripts use.

interface CodeEditor {
  execCommand(name: string): void;
  getScrollerElement(): HTMLElement;
  getValue(): string;
  on(event: string, listener: (editor: CodeEditor, event: KeyboardEvent) => void): void;
  save(): void;
  setOption(name: string, value: unknown): void;
  setValue(text: string): void;
  somethingSelected(): boolean;
}

declare const CodeMirror: {
  findModeByMIME(mime: string): { mode: string } | undefined;
  fromTextArea(element: HTMLTextAreaElement, options: object): CodeEditor;
  runMode(text: string, mime: string, onToken: (token: string, style?: string | null) => void): void;
};

declare const katex: {
  renderToString(tex: string, options: object): string;
};
