// The page's own text. A lab's text comes from the lab.

import type { Text } from "./generated/core.js";

export type Language = keyof Text;

const both = (en: string, zh: string): Text => ({ en, zh });

export const words = {
  tagline: both("A blackboard for classical neural networks", "经典神经网络的动态黑板"),
  invitation: both(
    "Watch a network learn, stop it at any step, and read the arithmetic of that step.",
    "看网络如何学习；随时暂停，查看那一步的完整计算过程。",
  ),
  allLabs: both("All labs", "全部实验"),
  lab: both("Lab", "实验"),
  otherLanguage: both("中文", "English"),
  toDark: both("Dark theme", "深色主题"),
  toLight: both("Light theme", "浅色主题"),
  examples: both("Examples", "示例"),
  altered: both("changed: click to restore", "已改动，点击可还原"),
  ownExperiment: both("Your own experiment", "自定义实验"),
  settings: both("Settings", "参数"),
  more: both("More settings", "更多参数"),
  conventions: both("Conventions", "约定与显示"),
  enlarge: both("Show this picture alone", "单独放大此图"),
  shrink: both("Show the other pictures too", "同时显示其他图"),
  openPicture: both("Open a picture…", "打开图片……"),
  picture: both("Picture", "图"),
  raceHint: both(
    "Run other settings from the same start, and see their curves on one plot.",
    "用另几组参数从同一起点同时运行，把曲线画在同一张图上。",
  ),
  addRival: both("Add a rival that differs in…", "添加对比项，改变……"),
  differsAlso: both("Also change…", "再改变……"),
  follow: both("Show", "查看"),
  howItWorks: both("How it works", "原理"),
  typed: both("as typed", "手动指定"),
  seed: both("Seed", "随机种子"),
  newSeed: both("New seed", "换一个"),
  tryInput: both("Try an input", "试一个输入"),
  editsFromHere: both(
    "A change holds from this step on. To change the start, go back to it first.",
    "修改从当前这一步起生效。若要修改初始值，请先复位。",
  ),
  addRow: both("Add a row", "添加一行"),
  removeRow: both("Remove", "删除"),
  rows: both("rows", "行"),
  columns: both("columns", "列"),
  previous: both("Previous", "上一页"),
  next: both("Next", "下一页"),
  thisStep: both("This step", "本步计算"),
  beforeFirstStep: both("Before the first step", "开始之前"),
  tooFast: both(
    "Every step follows this rule. Pause to see it with the numbers.",
    "每一步都按此规则计算。暂停后可查看代入的具体数值。",
  ),
  table: both("Table", "步骤表"),
  emptyTable: both("Make a step, and it appears here.", "执行一步后，这里会列出各步的结果。"),
  stepNumber: both("Step", "步"),
  tools: both("A click will", "点击时"),
  reset: both("Back to the start", "复位"),
  back: both("Step back", "后退"),
  forward: both("Step forward", "前进"),
  play: both("Play", "播放"),
  pause: both("Pause", "暂停"),
  position: both("Position in the run", "运行进度"),
  stepBy: both("Step by", "步进单位"),
  phase: both("phase", "阶段"),
  speed: both("Speed", "速度"),
  flatOut: both("flat out", "全速"),
  replaying: both("replaying…", "正在重放…"),
  dismiss: both("Dismiss", "关闭"),
  badLink: both("This link cannot be opened.", "无法打开此链接。"),
  noEngine: both(
    "chalknet needs WebAssembly with SIMD, and this browser or page does not allow it.",
    "chalknet 需要支持 SIMD 的 WebAssembly，而当前浏览器或页面不允许使用。",
  ),
  atStep: (step: Text, count: string): Text => both(`${step.en} ${count}`, `第 ${count} 步`),
  inEpoch: (epoch: Text, count: string): Text => both(`${epoch.en} ${count}`, `第 ${count} ${epoch.zh}`),
  race: (rivals: number): Text =>
    rivals ? both(`Race (${rivals + 1})`, `对比（${rivals + 1}）`) : both("Race", "对比"),
  notAPicture: (name: string): Text =>
    both(
      `${name} is not a picture that this browser can read. Try PNG or JPEG.`,
      `浏览器无法把 ${name} 读作图片，请改用 PNG 或 JPEG。`,
    ),
  exampleCount: (count: number): Text => both(`${count} examples`, `${count} 个示例`),
  inputHint: (count: number): Text => both(count === 1 ? "a number" : `${count} numbers`, `${count} 个数`),
  phasesPerSecond: (count: number): Text => both(`${count} phase${count > 1 ? "s" : ""}/s`, `${count} 阶段/秒`),
  stepsPerSecond: (count: number): Text =>
    both(`${count.toLocaleString("en")} step${count > 1 ? "s" : ""}/s`, `${count.toLocaleString("en")} 步/秒`),
};

/** "Label must be …": a refusal under the name that the user sees. */
export function refusal(subject: Text, problem: Text): Text {
  return both(`${subject.en} ${problem.en}`, `${subject.zh}：${problem.zh}`);
}

export function neutral(text: string): Text {
  return both(text, text);
}

export function joined(first: Text, second: Text, gap = " "): Text {
  return both(first.en + gap + second.en, first.zh + gap + second.zh);
}
