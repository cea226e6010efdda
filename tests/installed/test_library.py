import re
import shutil
import subprocess
from pathlib import Path


def test_an_outside_project_finds_the_installed_library(cli, serve, tmp_path):
    prefix = tmp_path / "prefix"
    shutil.copytree(cli.root / "examples", "example")
    [program] = re.findall(r"```cpp\n(.*?)```", (cli.root / "docs/cpp.md").read_text(), re.S)
    Path("example/manual.cpp").write_text(program)
    with open("example/CMakeLists.txt", "a") as project:
        project.write("add_executable(manual manual.cpp)\n")
        project.write("target_link_libraries(manual PRIVATE gridtally::gridtally)\n")
    subprocess.run(["cmake", "--install", cli.build, "--prefix", prefix], check=True)
    subprocess.run(
        ["cmake", "-GNinja", "-Sexample", "-Bout", f"-DCMAKE_PREFIX_PATH={prefix}"], check=True
    )
    subprocess.run(["cmake", "--build", "out"], check=True)
    assert subprocess.check_output(["out/count"]) == b"12988816\n52\n-1\n"
    printed = subprocess.check_output(["out/manual"], text=True)
    assert re.fullmatch(r"12988816 by \w+\n52\n12 pieces\n12 pieces\n", printed)
    (description,) = prefix.rglob("gridtally.pc")
    flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", description], text=True)
    subprocess.run(["c++", "-std=c++20", "example/count.cpp", *flags.split()], check=True)
    shared = subprocess.check_output("./a.out", env={"LD_LIBRARY_PATH": description.parents[1]})
    assert shared == b"12988816\n52\n-1\n"
    assert subprocess.check_output([prefix / "bin/gridtally", "tile", "count", "3x6"]) == b"41\n"
    cli.path = str(prefix / "bin/gridtally")
    assert serve().startswith("http://127.0.0.1:")
