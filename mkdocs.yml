site_name: wordgames
theme: readthedocs
nav:
  - Getting started:
      - index.md
      - glossary.md
  - Guides:
      - word-lists.md
      - ghost.md
      - scrabble.md
      - bots.md
      - analysis.md
      - languages.md
      - testing.md
      - studies.md
      - arrays.md
      - environments.md
      - serving.md
  - Reference:
      - command-line.md
      - word-files.md
      - rules.md
      - formats.md
      - limits.md
      - platforms.md
      - performance.md
      - api.md
  - Internals:
      - technical.md
      - caching.md
      - scaling.md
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
