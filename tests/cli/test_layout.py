"""Data flows one way through src/, and only its last folders reach the system."""
import re
import subprocess
from pathlib import Path

from project import PACKGEN, REPOSITORY

CORE = [f"{layer}/{folder}" for layer, folders in [
    ("base", "util yaml"), ("picture", "kernels codec clip sheet"), ("game", "glsl releases patch verify"),
    ("pack", "manifest lock output pipeline"), ("project", "edit intake import"),
    ("studio", "preview session requests")] for folder in folders.split()]
NATIVE = ["app/os", "app/cli"]
FOLDERS = [*CORE, *NATIVE, "app/wasm"]
SOURCES = {path: path.read_text() for path in REPOSITORY.glob("src/*/*/*.[ch]")}

# What the C library does without asking the system for anything but memory. Of libm, only what is exact, and
# so the same on every platform.
PURE = re.compile(r"""(__(isoc\d\d_)?)?(
    (mem|str)(?!ftime|coll|xfrm|fd_)\w+ | stpcpy | bcmp | (c|m|re)alloc | reallocarray | free | aligned_alloc
    | v?a?sn?printf | sscanf | qsort | bsearch | iconv\w* | l{0,2}abs | l?div | is[a-z]{5,6} | to(low|upp)er
    | (fabs|floor|ceil|trunc|l{0,2}round|l{0,2}rint|sqrt|fmin|fmax|fmod|ldexp|frexp)f?
    | ctype_\w+ | errno_location | assert_fail | stack_chk_fail | abort | _?setjmp | _?longjmp)(_chk)?""", re.VERBOSE)

# The calls of the other libraries that take a path, a file or a socket.
IMPURE = re.compile(r"MHD_\w+|zip_(open|fdopen|source_file\w*)|.GifOpenFile\w+|json_(load|dump)(f|fd|_file)"
                    r"|SHA1File\w*|yaml_\w+_file|FT_(New_Face|Open_Face|Attach_File)")


def symbols(files, *flags):
    listing = subprocess.run(["nm", "--format=just-symbols", *flags, *files], capture_output=True, text=True,
                             check=True)
    return {name.partition("@")[0] for name in listing.stdout.split()}


def folder_of(path):
    return "/".join(path.parts[-3:-1])


def objects_of(folders):
    paths = (Path(PACKGEN).parent / "obj" / source.relative_to(REPOSITORY).with_suffix(".o") for source in SOURCES
             if folder_of(source) in folders and source.suffix == ".c")
    return [path for path in paths if path.exists()]


def system_calls(objects):
    libraries = re.findall(r"=> (\S+/lib[cm]\.so\S*)", subprocess.check_output(["ldd", PACKGEN], text=True))
    system = symbols(libraries, "--dynamic", "--defined-only")
    return {name for name in symbols(objects, "--undefined-only")
            if IMPURE.fullmatch(name) or name in system and not PURE.fullmatch(name)}


def test_the_core_does_not_reach_the_system():
    assert {"rename", "pthread_create", "MHD_start_daemon"} <= system_calls(objects_of(NATIVE))
    assert len(objects_of(CORE)) > 50
    assert system_calls(objects_of(CORE)) == set()
    outside = symbols(objects_of(NATIVE), "--defined-only", "--extern-only")
    assert symbols(objects_of(CORE), "--undefined-only") & outside == {"mem_exhausted"}


def test_includes_run_one_way():
    includes = [(path, folder) for path, text in SOURCES.items()
                for folder in re.findall(r'#include "(\w+/\w+)/', text)]
    assert includes
    assert [pair for pair in includes if FOLDERS.index(pair[1]) > FOLDERS.index(folder_of(pair[0]))] == []
