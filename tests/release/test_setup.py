"""scripts/setup.sh against a stand-in for apt, and the workflow that releases packgen."""
import os
import subprocess
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]

# As apt does, this installs nothing if one package is unknown.
TOOLS = {
    "sudo": 'exec "$@"',
    "dpkg-query": "exit 1",
    "apt-cache": '[ "$2" = "$LACKS" ] || echo "  Candidate: 1.0"',
    "apt-get": 'case " $* " in *" $LACKS "*) exit 100 ;; " install "*) echo "$@" >>"$INSTALLED" ;; esac',
}


def set_up(folder, lacks, *words):
    for name, script in TOOLS.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    installed = folder / "installed"
    installed.touch()
    # A copy, as the script locks its own file.
    (folder / "setup.sh").write_bytes((ROOT / "scripts/setup.sh").read_bytes())
    result = subprocess.run(["sh", folder / "setup.sh", *words], capture_output=True, text=True,
                            env={"PATH": f"{folder}:{os.defpath}", "LACKS": lacks, "INSTALLED": str(installed)})
    return result, installed.read_text().split()


def test_a_system_without_glslc_gets_the_rest(tmp_path):
    result, installed = set_up(tmp_path, "glslc")
    assert result.returncode == 0 and "no package glslc" in result.stderr
    assert {"build-essential", "libyaml-dev", "python3-pytest"} <= set(installed)


@pytest.mark.parametrize("lacks, words", [("libzip-dev", []), ("wine", ["wine"])])
def test_a_package_that_is_needed_is_never_skipped(tmp_path, lacks, words):
    assert set_up(tmp_path, lacks, *words)[0].returncode == 100


def test_the_release_workflow_can_run_on_github():
    jobs = yaml.safe_load((ROOT / ".github/workflows/release.yml").read_text())["jobs"]
    # Earlier versions need Node 20, which GitHub has retired.
    least = {"actions/checkout": 5, "actions/upload-artifact": 6, "actions/download-artifact": 7}
    used = [step["uses"].split("@v") for job in jobs.values() for step in job["steps"] if "uses" in step]
    assert len(used) == 3 and [name for name, version in used if int(version) < least[name]] == []
    assert "seccomp=unconfined" in jobs["build"]["container"]["options"]
