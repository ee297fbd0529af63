"""Builds the library with Cargo, links it into the C extension, and tags the wheel for what it is.

Environment variables:
    CARGO_BUILD_TARGET       the Rust triple, if not this machine's
    LEAPGRID_STATIC_LIBRARY  a static library for that triple, so that Cargo need not build one
    LEAPGRID_SYSTEM_CC=1     link with Python's C compiler on Linux too, for this machine only
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from packaging import tags
from setuptools import Distribution, Extension

ROOT = Path(__file__).parents[2]
SOURCES = [str(source) for source in sorted(Path(__file__).parent.glob("native/*.c"))]

# With CPython's stable ABI one wheel serves 3.10 and all later. Free-threaded builds lack it.
HAS_STABLE_ABI = sys.implementation.name == "cpython" and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)
MACROS: list[tuple[str, str | None]] = [("Py_LIMITED_API", "0x030A0000")] if HAS_STABLE_ABI else []

# The oldest glibc that Rust supports. zig can link against it from any newer one.
GLIBC = "2.17"
ZIG_TARGETS = {
    "x86_64-unknown-linux-gnu": "x86_64-linux-gnu",
    "aarch64-unknown-linux-gnu": "aarch64-linux-gnu",
}
# The oldest macOS that Rust supports on each.
MACOS = {"x86_64": ("10.12", "x86_64"), "aarch64": ("11.0", "arm64")}
WINDOWS = {"x86_64": "win_amd64", "i686": "win32", "aarch64": "win_arm64"}


def rust_tool(name: str) -> str:
    tool = shutil.which(name)
    if tool is None:
        raise RuntimeError(f"building leapgrid needs Rust's {name} on the PATH")
    return tool


def rust_target() -> str:
    if target := os.environ.get("CARGO_BUILD_TARGET"):
        return target
    return subprocess.check_output([rust_tool("rustc"), "--print=host-tuple"], text=True).strip()


def build_library() -> Path:
    if library := os.environ.get("LEAPGRID_STATIC_LIBRARY"):
        return Path(library).resolve()
    build = [rust_tool("cargo"), "build", "--release", "--locked", "--package", "leapgrid"]
    report = subprocess.check_output([*build, "--message-format=json-render-diagnostics"], cwd=ROOT)
    return next(
        file
        for message in map(json.loads, report.splitlines())
        if "staticlib" in message.get("target", {}).get("kind", [])
        for file in map(Path, message.get("filenames", []))
        if file.name in ("libleapgrid.a", "leapgrid.lib")
    )


def macos_version(processor: str) -> str:
    return os.environ.get("MACOSX_DEPLOYMENT_TARGET") or MACOS[processor][0]


def platform_tag(target: str, is_manylinux: bool) -> str:
    """It follows the library: Python's own tag may name more, as universal2 does."""
    processor = target.split("-")[0]
    if is_manylinux:
        return f"manylinux_{GLIBC.replace('.', '_')}_{processor}"
    if "apple-darwin" in target:
        major, minor, *_ = map(int, f"{macos_version(processor)}.0".split("."))
        if major > 10 and minor:  # From 11 on, tags name only whole versions.
            major, minor = major + 1, 0
        return f"macosx_{major}_{minor}_{MACOS[processor][1]}"
    if "windows" in target:
        return WINDOWS[processor]
    # Python's own compiler links only for Python's own processor, which `packaging` knows best.
    own = next(tag for tag in tags.platform_tags() if not tag.startswith(("many", "musl")))
    if processor in ("x86_64", "aarch64", "i686") and "linux" in own and processor not in own:
        raise RuntimeError(f"Python's compiler for {own} cannot link for {processor}")
    return own


def python_tag() -> str:
    own = next(iter(tags.sys_tags()))
    return "cp310-abi3" if HAS_STABLE_ABI else f"{own.interpreter}-{own.abi}"


def link_with_zig(library: Path, target: str, folder: Path) -> Path:
    suffix = ".abi3.so" if HAS_STABLE_ABI else ".so"
    extension, exports = folder / f"_native{suffix}", folder / "exports"
    exports.write_text("{ global: PyInit__native; local: *; };")
    command = [sys.executable, "-m", "ziglang", "cc", "-target", f"{ZIG_TARGETS[target]}.{GLIBC}"]
    command += ["-O2", "-s", "-shared", "-fPIC", "-o", str(extension)]
    command += [f"-D{name}={value}" for name, value in MACROS]
    command += ["-I", str(ROOT / "include"), "-isystem", sysconfig.get_path("include")]
    command += ["-idirafter", "/usr/include"]  # Debian keeps a part of pyconfig.h there.
    command += [f"-Wl,--version-script={exports}", "-Wl,--gc-sections"]
    subprocess.run([*command, *SOURCES, str(library), "-lunwind"], check=True)
    return extension


def link_with_setuptools(library: Path, target: str, folder: Path) -> Path:
    extension = Extension(
        "_native",
        SOURCES,
        include_dirs=[str(ROOT / "include")],
        define_macros=MACROS,
        extra_objects=[str(library)],
        py_limited_api=HAS_STABLE_ABI,
    )
    if "windows" in target:
        extension.libraries = ["ntdll", "userenv", "ws2_32", "dbghelp"]
    elif "apple-darwin" in target:
        processor = target.split("-")[0]
        os.environ["ARCHFLAGS"] = f"-arch {MACOS[processor][1]}"
        extension.extra_compile_args = [f"-mmacosx-version-min={macos_version(processor)}"]
        only_python = ["-Wl,-dead_strip", "-Wl,-exported_symbol,_PyInit__native"]
        extension.extra_link_args = [*extension.extra_compile_args, *only_python]
    else:
        extension.extra_compile_args = ["-fvisibility=hidden"]
        extension.extra_link_args = ["-s", "-Wl,--gc-sections", "-Wl,--exclude-libs,ALL"]
    command: Any = Distribution({"ext_modules": [extension]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder)
    command.ensure_finalized()
    command.run()
    return Path(command.get_ext_fullpath("_native"))


class ExtensionHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise RuntimeError("leapgrid bundles a library, so it cannot be installed with -e")
        target = rust_target()
        has_zig = find_spec("ziglang") is not None and not os.environ.get("LEAPGRID_SYSTEM_CC")
        is_manylinux = has_zig and target in ZIG_TARGETS
        build_data["tag"] = f"{python_tag()}-{platform_tag(target, is_manylinux)}"
        self.folder = Path(tempfile.mkdtemp())
        link = link_with_zig if is_manylinux else link_with_setuptools
        extension = link(build_library(), target, self.folder)
        build_data["force_include"][str(extension)] = f"leapgrid/{extension.name}"
        build_data["pure_python"] = False

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self.folder)
