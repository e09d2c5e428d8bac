"""What views draw with: render targets, canvases, text, palettes and scaling."""
