"""The subcommands of `foighne`, one to a module."""
