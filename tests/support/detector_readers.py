"""ultralytics and datasets, offline in an environment of their own. `MOB_DETECTORS` is its `bin` folder."""

import json
import os
import subprocess
from pathlib import Path

import pytest


def offline_environment(folder):
    settings = folder / "Ultralytics"
    settings.mkdir(parents=True, exist_ok=True)
    # ultralytics asks for these fonts even when it is offline, unless it has files of their names.
    for font in ("Arial.ttf", "Arial.Unicode.ttf"):
        (settings / font).touch()
    yolo = {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_CONFIG_DIR": str(folder)}
    hub = dict.fromkeys(("HF_HUB_OFFLINE", "HF_DATASETS_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"), "1")
    return {**os.environ, **yolo, **hub, "HF_HOME": str(folder / "huggingface")}


def run_reader(program, folder, *arguments):
    """Runs Python source in `folder`, and gives what it left in `result`."""
    if not os.environ.get("MOB_DETECTORS"):
        pytest.skip("set MOB_DETECTORS to the bin folder of an environment that has ultralytics and datasets")
    environment = offline_environment(folder)
    source = f"import json, sys\n{program}\nwith open('result.json', 'w') as file:\n    json.dump(result, file)"
    command = [Path(os.environ["MOB_DETECTORS"]) / "python", "-I", "-c", source, *arguments]
    subprocess.run(command, cwd=folder, env=environment, check=True)
    return json.loads((folder / "result.json").read_text())
