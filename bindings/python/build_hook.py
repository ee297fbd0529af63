"""Builds the shared library with Cargo and puts it in the wheel."""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def build_library(root: str) -> Path:
    cargo = shutil.which("cargo")
    if cargo is None:
        raise RuntimeError("building leapgrid needs Rust's cargo on the PATH")
    build = [cargo, "build", "--release", "--locked", "--package", "leapgrid"]
    report = subprocess.check_output([*build, "--message-format=json-render-diagnostics"], cwd=root)
    return next(
        file
        for message in map(json.loads, report.splitlines())
        if "cdylib" in message.get("target", {}).get("kind", [])
        for file in map(Path, message.get("filenames", []))
        if file.suffix in (".so", ".dylib", ".dll")
    )


class LibraryHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("leapgrid bundles a library, so it cannot be installed with -e")
        library = build_library(self.root)
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data["force_include"][str(library)] = f"leapgrid/{library.name}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform}"  # Through ctypes, it suits every Python.
