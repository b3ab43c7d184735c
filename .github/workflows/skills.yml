# This project's own skills, checked by its own action. In another repository, `uses` names this
# one and a tag, as `skills init --workflow` writes it.
name: Skills
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  skills:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        id: lint
        with:
          paths: skills
          max-warnings: 0
      - if: always()
        env:
          ERRORS: ${{ steps.lint.outputs.errors }}
          SKILLS: ${{ steps.lint.outputs.skills }}
        run: echo "$ERRORS errors in $SKILLS skills"
