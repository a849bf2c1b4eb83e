"""Installs doublesix outside the checkout, from a wheel and from a git URL, and plays a round on each.

Run it with `make wheel-check`. The git install takes the last commit, not the working tree.
"""

import re
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

import httpx

ROOT = Path(__file__).resolve().parents[1]


def run(*command: object, folder: Path) -> None:
    subprocess.run([*map(str, command)], cwd=folder, check=True)


def check_every_file_is_packed(wheel: Path) -> None:
    tracked = subprocess.check_output(["git", "ls-files"], cwd=ROOT / "src", text=True).split()
    missing = set(tracked) - set(zipfile.ZipFile(wheel).namelist())
    assert not missing, f"not in the wheel: {sorted(missing)}"


def play_a_round(program: Path, folder: Path) -> None:
    command: list[str | Path] = [
        program,
        "serve",
        "--no-browser",
        "--port",
        "0",
        "--data-dir",
        folder / "data",
    ]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        assert server.stdout
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://[\w.]+:\d+", line)))
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                home = client.get("/", headers={"Accept-Language": "es"}).raise_for_status().text
                assert 'lang="es"' in home
                for path in re.findall(r'"(/static/[^"#]+)', home):
                    client.get(path).raise_for_status()
                _play(client)
        finally:
            server.terminate()


def _play(client: httpx.Client) -> None:
    made = client.post("/api/tables", json={"game": "block", "seats": ["human", "club"], "name": "Ana"})
    table = f"/api/tables/{made.raise_for_status().json()['id']}"
    client.headers["Authorization"] = f"Bearer {made.json()['token']}"
    for _ in range(10_000):
        state = client.get(table).raise_for_status().json()
        if state["turn"] is None:
            assert "[[round]]" in client.get(f"{table}/record").raise_for_status().text
            return
        if state["legal_moves"]:
            move = {"seq": state["seq"], "move": state["legal_moves"][0]}
            client.post(f"{table}/moves", json=move).raise_for_status()
    raise AssertionError("the round never ended")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, folder=folder)
        [wheel] = folder.glob("*.whl")
        check_every_file_is_packed(wheel)
        venv.create(folder / "env")
        programs = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin")
        pip = (
            sys.executable,
            "-m",
            "pip",
            "--quiet",
            "--disable-pip-version-check",
            "--python",
            programs.parent,
        )
        for source in (wheel, f"git+{ROOT.as_uri()}"):
            run(*pip, "install", "--prefer-binary", "--no-compile", source, folder=folder)
            play_a_round(programs / "doublesix", folder)
            run(*pip, "uninstall", "--yes", "doublesix", folder=folder)
            print(f"Installed from {'the wheel' if source == wheel else 'git'} and played a round.")


if __name__ == "__main__":
    main()
