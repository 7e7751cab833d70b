"""One module for each command, with `add_options` and `run`.

Django reads its settings when it starts, so a command imports the apps only after `open_installation`.
"""
