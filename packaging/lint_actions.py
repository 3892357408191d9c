"""Usage: lint_actions.py ACTIONLINT

Checks action.yml and the workflows. actionlint knows an action's inputs and outputs only if it is local, and
reads steps only in workflows, so it is given a scratch repository in which both hold.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

ROOT = Path(__file__).resolve().parent.parent


def as_workflow(action_text: str) -> str:
    """Returns a workflow with the action's inputs, outputs and steps."""
    action = yaml.safe_load(action_text)
    inputs = {name: {"type": "string", **fields} for name, fields in action["inputs"].items()}
    job = {
        "runs-on": "ubuntu-latest",
        "outputs": {name: fields["value"] for name, fields in action["outputs"].items()},
        "steps": action["runs"]["steps"],
    }
    return str(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))


def main(actionlint: str) -> int:
    program = Path(shutil.which(actionlint) or actionlint).resolve()
    action = (ROOT / "action.yml").read_text()
    with tempfile.TemporaryDirectory() as folder:
        workflows = Path(folder, ".github/workflows")
        workflows.mkdir(parents=True)
        Path(folder, ".git").mkdir()
        Path(folder, "action.yml").write_text(action)
        (workflows / "action-steps.yml").write_text(as_workflow(action))
        for path in [*ROOT.glob("docs/guide/*.yml"), *ROOT.glob(".github/workflows/*.yml")]:
            local = re.sub(r"OWNER/packgen@\S+", "./", path.read_text())
            (workflows / f"{path.parent.name}-{path.name}").write_text(local)
        return subprocess.run([program], cwd=folder, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
