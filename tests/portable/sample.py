"""Usage: sample.py FOLDER

Writes a project with Chinese names that goes through every picture format, mode, library and SIMD routine."""
import shutil
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "cli"))

import art  # noqa: E402
import typefaces  # noqa: E402
from project import REPOSITORY, Project, zip_bytes  # noqa: E402

MANIFEST = """\
# 服务器的表情
pack:
  name: emoji
  description: 动态表情
  icon: 图 片/照片.jpg
  base: 底包.zip
  plugins: [craftengine, nexo, oraxen, itemsadder]
animations:
  - gif: 表情/*.gif
  - {name: 传送门, gif: 图 片/传送门.gif, size: 57, pages: 4, colors: 256}
  - {name: 网格, gif: 图 片\\传送门.gif, g: 20, fit: cover}
  - {name: 四帧, gif: 表情/火 (1).gif, g: 2}
  - {gif: 图 片/有损.webp, size: 23, colors: 64}
  - {gif: 图 片/无损.webp, size: 90, filter: lanczos, trim: true, flip: both}
  - {gif: 图 片/动画.png, play: pingpong, keywords: ["：动：", ":dong:"]}
  - {gif: 图 片/照片.jpg, size: 31}
  - {name: 英雄, sheet: 图 片/英雄.png, cut: 4x2, states: {走: {row: 0}, 跑: {row: 1, fps: 7.5}}}
  - {text: "Élite ★", plate: [dark_red, gold], effect: [shine, rainbow, pulse, bounce, shake, spin]}
  - {text: "Админ @&", typeface: 字 体/真.ttf, plate: false, effect: [shine, bounce]}
  - {text: "Søß 8g", typeface: 字 体/开.otf, height: 13}
  - {text: 服主, typeface: 字 体/变.ttf}
  - {name: 转, gif: 图 片/动画.png, order: 1, effect: [spin, bounce, pulse, shake, shine]}
"""
BASE = zip_bytes({"pack.mcmeta": {"pack": {"pack_format": 34, "description": "底"}},
                  "assets/minecraft/lang/zh_cn.json": {"说明": "文字" * 500, "比例": 0.1}})


def write(folder):
    project = Project(folder)
    (project / "表情").mkdir()
    for ours, name in [("wizard", "巫师"), ("fire", "火 (1)"), ("wink", "眨眼10"), ("gg", "眨眼2")]:
        shutil.copy(REPOSITORY / f"assets/demo/{ours}.gif", project / f"表情/{name}.gif")
    project.write("图 片/传送门.gif", (REPOSITORY / "assets/demo/portal.gif").read_bytes())
    frames = [art.noise(seed, (9, 7)).resize((61, 47)) for seed in range(5)]
    for seed, frame in enumerate(frames):
        frame.putalpha(art.noise(seed + 10, (5, 5)).resize(frame.size).convert("L"))
    project.write("图 片/有损.webp", art.animate(frames, "WEBP"))
    project.write("图 片/无损.webp", art.animate(frames, "WEBP", lossless=True))
    project.write("图 片/动画.png", art.animate(frames, "PNG", [30, 70, 110, 40, 250]))
    project.write("图 片/照片.jpg", art.encode(frames[0].convert("RGB"), "JPEG"))
    project.write("图 片/英雄.png", art.grid(4, 2, (12, 16)))
    project.write("字 体/真.ttf", typefaces.CURVED_TTF.read_bytes())
    project.write("字 体/开.otf", typefaces.CURVED_OTF.read_bytes())
    project.write("字 体/变.ttf", typefaces.truetype(dict.fromkeys("服主", typefaces.BLOCK), damaged_map=True, widening=33))
    project.write("底包.zip", BASE)
    project.write("manifest.yml", MANIFEST)
    return project


if __name__ == "__main__":
    write(Path(sys.argv[1]))
