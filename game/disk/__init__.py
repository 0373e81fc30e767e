"""Reading and writing files of any kind: text, TOML, JSON, pictures, names and folders."""
