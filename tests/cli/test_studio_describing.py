"""The studio describes only the emoji that an edit has touched, and the others must still be right."""
import base64

import art
from test_preview import preview

MANIFEST = """animations:
- {gif: a.gif, name: Big Cat, keywords: [":<slug>:"]}
- {gif: b.gif, keywords: [":<slug>:"]}
- {gif: c.gif, keywords: false}
- {gif: "more/*.gif", mode: grid}
"""
EDITS = [
    ("b", {"name": "big-cat"}),  # takes the slug of another emoji
    ("pack", {"plugins": ["nexo"]}),
    ("pack", {"namespace": "ours"}),
    ("defaults", {"permission": "use.<name>"}),
    ("defaults", {"font": "ours:emoji"}),
    ("more/*.gif", {"hover": "<category>"}),
    ("c", {"ascent": "2"}),
    ("x", {"g": "6"}),
    ("c", {"char": "U+F000"}),
]


def test_after_each_edit_every_emoji_is_described_as_a_new_build_describes_it(start, project):
    project.write("more/x.gif", art.gif(5))
    project.write("more/y.gif", art.gif(7))
    studio = start(project, MANIFEST)
    for number, (name, changes) in enumerate(EDITS):
        project.write("more/y.gif", art.gif(7 + number // 4))
        studio.edit(name, **changes)
        studio.do("save")
        shown = [dict(part["animation"]) for part in studio.parts.values() if part["animation"]]
        for one in shown:
            one["pages"] = [f"data:image/png;base64,{base64.b64encode(studio.get(page)).decode()}"
                            for page in one["pages"]]
        fresh = [{key: one[key] for key in one.keys() - {"yaml", "note"}} for one in preview(project)]
        for one in shown + fresh:
            one["shown"] = [[step, round(begins, 5), frame] for step, begins, frame in one["shown"]]
        assert shown == fresh, changes
