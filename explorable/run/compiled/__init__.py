"""The compiled rung: which steps the browser can run itself, and the script that runs them."""
