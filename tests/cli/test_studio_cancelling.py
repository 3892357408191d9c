"""Long work in the studio tells how far it is, and can be given up."""
import os
import time
from concurrent.futures import ThreadPoolExecutor

import art
import pytest

# Converting so many takes seconds, of which a cancel leaves only the first.
MANY = 200


def cancel_when(studio, has_begun, action, **body):
    """Returns the refusal of a request that is cancelled once it is under way."""
    with ThreadPoolExecutor() as pool:
        refusal = pool.submit(studio.refusal, action, **body)
        while not has_begun() and not refusal.done():
            time.sleep(0.005)
        studio.get("/api/cancel", {})
        return refusal.result()


def test_a_cancelled_video_stops_ffmpeg_and_adds_nothing(start, project):
    project.write("bin/ffmpeg", f"#!/bin/sh\necho $$ >{project / 'pid.part'}\n"
                                f"/bin/mv {project / 'pid.part'} {project / 'pid'}\nexec /bin/sleep 600\n")
    (project / "bin/ffmpeg").chmod(0o755)
    studio = start(project, "- a.gif\n", env={"PATH": str(project / "bin")})
    studio.upload({"clip.mp4": b"\0\0\0\x18ftypisom" + bytes(40), "new.gif": art.gif(3)})
    assert cancel_when(studio, (project / "pid").exists, "add", files=["clip.mp4", "new.gif"])["code"] == "cancelled"
    with pytest.raises(ProcessLookupError):
        os.kill(int((project / "pid").read_text()), 0)
    studio.look()
    assert studio.emoji == ["a"] and studio.project["undo"] is None
    studio.drop({"new.gif": art.gif(3)})
    assert studio.emoji == ["a", "new"]


def test_a_cancelled_edit_leaves_no_trace_even_after_a_restart(start, project):
    studio = start(project, "- a.gif\n- b.gif\n")
    studio.get("/api/cancel", {})  # with nothing to cancel, it must not wait for the next request
    studio.edit("a", height="9")
    before, heavy = studio.text, art.heavy_gif(8)
    for number in range(MANY):
        project.write(f"more{number}.gif", heavy + str(number).encode())
    refusal = cancel_when(studio, lambda: studio.get("/api/progress")["total"] == MANY, "edit",
                          ids=studio.ids("b"), changes={"gif": "more*.gif", "size": "100"})
    assert refusal["code"] == "cancelled" and studio.text == before
    studio.stop()
    again = start(project)
    assert again.text == before and again.errors == []
