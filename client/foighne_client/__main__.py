"""`python -m foighne_client` is the `foighne` command."""

from foighne_client.cli import main

if __name__ == "__main__":
    main()
