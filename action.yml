name: Lint agent skills
description: Annotates the faults in agent skills, and sums up what a pull request costs in tokens.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files and folders to check, one to a line. Without any, the whole project.
    default: ''
  working-directory:
    description: The folder to run in, from which the other paths start.
    default: .
  base:
    description: The branch, tag or commit to compare with. Without one, a pull request's base branch.
    default: ''
  only-new:
    description: Where there is a base, report only the findings that are new since then.
    default: 'true'
  max-warnings:
    description: Fail if there are more warnings than this.
    default: ''
  profile:
    description: Harnesses to use in place of detection, as in claude-code,codex.
    default: ''
  config:
    description: A config file to use in place of .skillsrc.json.
    default: ''
  plugins:
    description: Run the config's plugins, which are code that a pull request can change.
    default: 'false'
  sarif-file:
    description: Also write every finding, old or new, to this file as SARIF.
    default: ''

outputs:
  errors:
    description: The number of errors reported.
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings reported.
    value: ${{ steps.lint.outputs.warnings }}
  skills:
    description: The number of skills checked.
    value: ${{ steps.lint.outputs.skills }}

# Inputs reach the scripts only through `env`, so that no value is read as shell code.
runs:
  using: composite
  steps:
    - name: Build
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        if ! node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major > 20 || (major == 20 && minor >= 19) ? 0 : 1)'; then
          echo '::error::This action needs Node 20.19 or later. Run actions/setup-node before it.'
          exit 2
        fi
        # An installed package is already built.
        if [ ! -f dist/schema.json ]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          node scripts/build.js --no-types
        fi

    - name: Find the base
      id: base
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE: ${{ inputs.base }}
      run: |
        wanted=${BASE:-$GITHUB_BASE_REF}
        [ -n "$wanted" ] || exit 0
        name=${wanted#origin/}

        use_if_related() {
          if git merge-base --end-of-options "$1" HEAD > /dev/null 2>&1; then
            echo "commit=$(git rev-parse --verify --end-of-options "$1^{commit}")" >> "$GITHUB_OUTPUT"
            exit 0
          fi
        }
        use_if_related "refs/remotes/origin/$name"
        use_if_related "$wanted"

        # A checkout holds one commit by default. Fetch no more history than it takes.
        for depth in --depth=50 --deepen=50 --deepen=1000 --unshallow; do
          [ "$(git rev-parse --is-shallow-repository)" = true ] || depth=
          git fetch --quiet --no-tags ${depth:+"$depth"} -- origin "$name" || break
          use_if_related FETCH_HEAD
        done
        echo '::error::Found no history in common with the base. Check its name, or check out with fetch-depth: 0.'
        exit 2

    - name: Lint
      id: lint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BASE_COMMIT: ${{ steps.base.outputs.commit }}
        PATHS: ${{ inputs.paths }}
        ONLY_NEW: ${{ inputs.only-new }}
        MAX_WARNINGS: ${{ inputs.max-warnings }}
        PROFILE: ${{ inputs.profile }}
        CONFIG: ${{ inputs.config }}
        PLUGINS: ${{ inputs.plugins }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        paths=()
        while read -r line; do
          [ -z "$line" ] || paths+=("$line")
        done <<< "$PATHS"
        plugins=--no-plugins
        [ "$PLUGINS" != true ] || plugins=--plugins
        base=${BASE_COMMIT:+--base=$BASE_COMMIT}
        since=$base
        [ "$ONLY_NEW" = true ] || since=

        skills() {
          node "$GITHUB_ACTION_PATH/bin/skills.js" "$@" \
            ${PROFILE:+"--profile=$PROFILE"} ${CONFIG:+"--config=$CONFIG"} -- "${paths[@]}"
        }
        # Findings exit with 1, and must not keep the other reports from being written.
        report() { skills lint "$plugins" "$@" || [ $? = 1 ] || exit 2; }

        report $since --format=json --output="$RUNNER_TEMP/skills-lint.json"
        node -e '
          const { summary } = JSON.parse(fs.readFileSync(0, "utf8"));
          for (const name of ["errors", "warnings", "skills"]) console.log(name + "=" + summary[name]);
        ' < "$RUNNER_TEMP/skills-lint.json" >> "$GITHUB_OUTPUT"

        # Code scanning takes a finding that is left out for one that was fixed.
        [ -z "$SARIF_FILE" ] || report --format=sarif --output="$SARIF_FILE"

        # A summary may hold 1 MiB, and the findings keep to half of that.
        report $since --format=markdown >> "$GITHUB_STEP_SUMMARY"
        if skills cost $base --format=markdown --output="$RUNNER_TEMP/skills-cost.md"; then
          { echo; head -c 500000 "$RUNNER_TEMP/skills-cost.md"; } >> "$GITHUB_STEP_SUMMARY"
        else
          echo '::warning::The summary has no token counts. The line above says why.'
        fi

        skills lint "$plugins" $since --format=github ${MAX_WARNINGS:+"--max-warnings=$MAX_WARNINGS"}
