"""``python -m wordgames`` is the ``wordgames`` command."""

from wordgames.cli import main

if __name__ == "__main__":
    main()
