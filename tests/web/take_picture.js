// Usage: take_picture.js PAGE PICTURE
// Takes the manual's picture of the studio: packgen.html with the demo open.
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

const [file, picture] = process.argv.slice(2);
const browser = await launch();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en", colorScheme: "dark" });
  await page.goto(pathToFileURL(file).href);
  await page.getByRole("button", { name: "Try the demo" }).click();
  await page.locator("#result .picture").waitFor();
  await page.waitForFunction(() => !document.querySelector("main[aria-busy=true], canvas[aria-busy=true]"));
  await page.mouse.move(0, 0);
  await page.screenshot({ path: picture });
} finally {
  await browser.close();
}
