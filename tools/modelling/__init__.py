"""A small kit for building meshes and textures in code and saving them as GLB."""
