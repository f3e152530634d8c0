import { expect, test } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { namadipa } from "./namadipa";

test("transliterate reads a scheme and leaves markup alone", async () => {
  const at = scratchFolder({ "a.tex": "\\emph{kRSNaH} uvAca % note\r\n" });
  const { stdout } = await namadipa("transliterate", at("a.tex"), "--scheme", "hk", "--to", "devanagari");
  expect(stdout).toBe("\\emph{कृष्णः} उवाच % note\r\n");
});

test("a binary file named .txt is refused with the cause", async () => {
  const at = scratchFolder({ "a.txt": Buffer.from([0x50, 0x4b, 3, 4, 0, 0]) });
  const { stdout, stderr, status } = await namadipa("transliterate", at("a.txt"), "--to", "iast");
  expect([stdout, status]).toEqual(["", 1]);
  expect(stderr).toContain("binary");
});
