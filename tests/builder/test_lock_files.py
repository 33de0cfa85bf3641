"""The lock files match the manifests, pin by version and hash, and name no registry."""

import json
import re
import tomllib

import pytest
from packaging.requirements import Requirement

from web.builder.paths import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
BUILD_REQUIREMENTS = PYPROJECT["project"]["dependencies"]
DEV_REQUIREMENTS = BUILD_REQUIREMENTS + PYPROJECT["dependency-groups"]["dev"]


@pytest.mark.parametrize(
    ("filename", "requirements"),
    [("build.txt", BUILD_REQUIREMENTS), ("dev.txt", DEV_REQUIREMENTS)],
    ids=["build", "dev"],
)
def test_python_lock_file_satisfies_pyproject_with_hashes_and_no_urls(filename, requirements):
    text = (ROOT / "requirements" / filename).read_text()
    assert "://" not in text
    entries = text.replace("\\\n", "").splitlines()
    assert [entry for entry in entries if "--hash=sha256:" not in entry] == []
    locked_versions = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", text))
    for requirement in map(Requirement, requirements):
        assert locked_versions[requirement.name] in requirement.specifier, requirement


def test_npm_lock_file_matches_package_json_with_hashes_and_no_urls():
    manifest = json.loads((ROOT / "package.json").read_bytes())
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert [name for name, entry in packages.items() if "resolved" in entry or "integrity" not in entry] == []
    for name, version in (manifest["dependencies"] | manifest["devDependencies"]).items():
        assert packages[f"node_modules/{name}"]["version"] == version
