"""Where each tile of a line lies, and pictures of it in SVG and text."""
