- id: skills-lint
  name: skills lint
  description: Check that agent skills load, point at real files and stay lean
  entry: skillsrc lint --pre-commit
  language: node
  # pre-commit never passes deleted files, and a deletion can break a skill that was not touched.
  pass_filenames: false
  always_run: true
  # Without these it would also run at commit-msg, post-checkout and every other installed hook.
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
