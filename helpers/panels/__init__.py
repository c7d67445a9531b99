"""Live panels: controls, a picture and a caption, kept in step by `live`."""
