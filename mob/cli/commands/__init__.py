"""One module for each subcommand in the tables of `mob.cli`, with a click `command`."""
