site_name: wordgames
theme: readthedocs
nav:
  - index.md
  - word-lists.md
  - ghost.md
  - scrabble.md
  - languages.md
  - bots.md
  - analysis.md
  - arrays.md
  - serving.md
  - environments.md
  - testing.md
  - formats.md
  - limits.md
  - performance.md
  - studies.md
  - caching.md
  - scaling.md
  - technical.md
  - api.md
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            show_root_heading: true
            show_source: false
            members_order: source
            filters: ["!^_"]
            docstring_options: { warn_missing_types: false, warn_unknown_params: false }
