"""One module for each subcommand, with a click `command`. Heavy imports go inside the command."""
