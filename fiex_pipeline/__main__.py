"""`python -m fiex_pipeline` is the `fiex` command."""

from fiex_pipeline.cli import main

if __name__ == "__main__":
    main()
