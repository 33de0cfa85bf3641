"""The GitHub workflows: action versions, and the release script run against a fake `gh`."""

import os
import re
import subprocess

import pytest
import yaml

from web.builder.paths import ROOT

WORKFLOW_DIRECTORY = ROOT / ".github" / "workflows"
RELEASE_FILES = "dist/melon-drop-web.zip dist/melon-drop.html"
MIN_ACTION_VERSIONS = {
    "cache": 6,
    "checkout": 7,
    "configure-pages": 6,
    "deploy-pages": 5,
    "download-artifact": 8,
    "setup-node": 7,
    "setup-python": 7,
    "upload-artifact": 7,
    "upload-pages-artifact": 5,
}


def test_no_action_is_older_than_its_minimum_major_version():
    text = "".join(path.read_text() for path in WORKFLOW_DIRECTORY.glob("*.yml"))
    actions = re.findall(r"uses: actions/([\w-]+)@v(\d+)", text)
    assert {name for name, _ in actions} == MIN_ACTION_VERSIONS.keys()
    assert [name for name, version in actions if int(version) < MIN_ACTION_VERSIONS[name]] == []


@pytest.mark.parametrize(
    ("release_exists", "expected_command"),
    [
        (False, f"release create v1.2.0 --generate-notes {RELEASE_FILES}"),
        (True, f"release upload v1.2.0 --clobber {RELEASE_FILES}"),
    ],
    ids=["new release", "existing release"],
)
def test_one_gh_command_publishes_the_release_files(tmp_path, release_exists, expected_command):
    view_status = 0 if release_exists else 1
    (tmp_path / "gh").write_text(f'#!/bin/sh\n[ "$2" != view ] || exit {view_status}\necho "$@"\n')
    (tmp_path / "gh").chmod(0o755)
    workflow = yaml.safe_load((WORKFLOW_DIRECTORY / "publish.yml").read_text())
    script = workflow["jobs"]["release"]["steps"][-1]["run"]
    environment = {"PATH": f"{tmp_path}{os.pathsep}{os.defpath}", "GITHUB_REF_NAME": "v1.2.0"}
    output = subprocess.check_output(["bash", "-ec", script], env=environment, cwd=tmp_path, text=True)
    assert output.splitlines() == [expected_command]
