"""Runs the shell steps of action.yml and the example workflow, with stand-ins for gh and apt."""

import re
from pathlib import Path

import pytest
import yaml
from shell import PACKGEN, ROOT, run, sha1_of, write_project, write_script

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOW = yaml.safe_load((ROOT / "docs/guide/release.yml").read_text())


class StepFailed(Exception):
    pass


def expand(text, context):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], text)


def read_outputs(text):
    pattern = r"^(\w+)(?:=([^\n]*)|<<(\w+)\n(.*?)\n\3)$"
    return {name: line or block for name, line, _, block in re.findall(pattern, text, re.M | re.S)}


class Runner:
    """As much of GitHub's runner as these two files use."""

    def __init__(self, action_path, folder):
        self.action_path, self.folder, self.workspace = action_path, folder, folder / "workspace"
        self.mock("dpkg-query", "exit 1")
        self.mock("apt-get")
        self.mock("sudo", 'exec "$@"')

    def mock(self, name, body=""):
        record = f'printf "%s\\t" "$@" >>"{self.folder}/{name}.log"; echo >>"{self.folder}/{name}.log"'
        write_script(self.folder / "bin" / name, f"{record}\n{body}")

    def calls(self, name):
        return [line.split("\t")[:-1] for line in (self.folder / f"{name}.log").read_text().splitlines()]

    def shell(self, step, context):
        assert step["shell"] == "bash"
        assert "${{" not in step["run"], "values reach a script through env, or they could be run as code"
        outputs = self.folder / "outputs"
        outputs.write_text("")
        variables = {name: expand(value, context) for name, value in step.get("env", {}).items()}
        result = run("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], check=False,
                     cwd=self.workspace, PATH=f"{self.folder}/bin:/usr/bin:/bin", GITHUB_ACTIONS="true",
                     GITHUB_ACTION_PATH=self.action_path, GITHUB_OUTPUT=outputs, **variables)
        if result.returncode:
            raise StepFailed(result.stdout + result.stderr)
        return read_outputs(outputs.read_text())

    def steps(self, steps, context):
        for step in steps:
            if "run" in step:
                outputs = self.shell(step, context)
            elif step["uses"].startswith("OWNER/packgen@"):
                outputs = self.action(**step["with"])
            else:
                assert step["uses"].startswith("actions/checkout@")
                continue
            context.update({f"steps.{step['id']}.outputs.{name}": value for name, value in outputs.items()})
        return context

    def action(self, **given):
        inputs = {f"inputs.{key}": given.get(key, spec["default"]) for key, spec in ACTION["inputs"].items()}
        context = self.steps(ACTION["runs"]["steps"], inputs)
        return {name: expand(spec["value"], context) for name, spec in ACTION["outputs"].items()}

    def push_tag(self, tag):
        self.steps(WORKFLOW["jobs"]["release"]["steps"], {"github.token": "token", "github.ref_name": tag})


@pytest.fixture
def runner(source, tmp_path):
    return Runner(source, tmp_path.resolve())


@pytest.mark.parametrize("exists", [False, True])
def test_a_tag_attaches_the_zip_and_its_sha1(runner, exists):
    run(PACKGEN, "build", write_project(runner.workspace), "-o", runner.folder / "local")
    runner.mock("gh", f'[ "$GH_TOKEN" = token ] && {{ [ "$2" != view ] || {str(exists).lower()}; }}')
    runner.push_tag("v1;$(false)")

    pack = runner.workspace / "dist/emoji.zip"
    call = runner.calls("gh")[-1]
    assert call[:5] == ["release", "upload" if exists else "create", "v1;$(false)", str(pack), f"{pack}.sha1"]
    assert call[-1] == ("--clobber" if exists else f"resource-pack-sha1={sha1_of(pack)}")
    run("sha1sum", "--check", "emoji.zip.sha1", cwd=pack.parent)
    assert sha1_of(pack) == sha1_of(runner.folder / "local/emoji.zip")


def test_the_action_compiles_and_installs_only_what_that_needs(runner):
    (runner.action_path / "build/packgen").unlink()
    write_project(runner.workspace)
    runner.action(locked="false")
    installed = runner.calls("apt-get")[-1]
    assert "libgif-dev" in installed
    assert not [name for name in installed if re.search("python|cmocka|mesa", name)]


def test_inputs_and_names_stay_text(runner):
    manifest, output = "-a $(touch ran) 'b'.yml", '-o "`touch ran`" *\nsha1=0'
    write_project(runner.workspace, manifest, name="巫师's $pack")
    outputs = runner.action(manifest=manifest, output=output, locked="false")
    assert outputs["zip"] == str(runner.workspace / output / "巫师's $pack.zip")
    assert outputs["sha1"] == sha1_of(Path(outputs["zip"]))
    assert not (runner.workspace / "ran").exists()


def test_a_missing_lock_file_stops_the_release(runner):
    write_project(runner.workspace)
    runner.mock("gh")
    with pytest.raises(StepFailed, match="(?m)^::error file=manifest.lock::.*--locked"):
        runner.push_tag("v1")
    assert not (runner.folder / "gh.log").exists()


def test_an_error_is_annotated_at_its_line(runner):
    write_project(runner.workspace)
    (runner.workspace / "wizard.gif").unlink()
    with pytest.raises(StepFailed, match="(?m)^::error file=manifest.yml,line=4,col=10::wizard.gif"):
        runner.action()


def test_strict_stops_on_a_warning(runner):
    write_project(runner.workspace)
    picture = runner.workspace / "wizard.gif"
    picture.write_bytes(picture.read_bytes()[:-1])
    assert runner.action(locked="false")["sha1"]
    with pytest.raises(StepFailed, match="--strict"):
        runner.action(locked="false", strict="true")


@pytest.mark.parametrize("switch", ["locked", "strict"])
def test_a_switch_takes_only_true_or_false(runner, switch):
    write_project(runner.workspace)
    with pytest.raises(StepFailed, match=f"'{switch}' must be true or false"):
        runner.action(**{switch: "yes"})
