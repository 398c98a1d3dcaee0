"""Running Jupyter's cells as steps of a page: IPython's shell and ipywidgets, with no kernel."""
