"""A Jupyter server extension: a saved notebook keeps each panel's picture, not its dead widget."""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop the widget wherever a picture stands beside it: JupyterLab would prefer the widget."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET, None)
    # Merely opening a notebook under another Python should not change its file.
    notebook.get("metadata", {}).get("language_info", {}).pop("version", None)


def _before_save(model: dict[str, Any], **ignored: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)
