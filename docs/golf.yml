# Judges the answers in a pull request. Save this as .github/workflows/golf.yml, and set the
# repository variable GOLFCHECK to a git address and a commit: https://example.org/golfcheck.git@COMMIT
#
# Only answers are confined. Hooks, golfcheck.yaml, cases and references are trusted, and a link in
# golf/ is followed. So this stays on the base branch, and copies only regular files under golf/.
#
# - Keep `pull_request`, which gives a fork a read-only token and no secrets. Do not use
#   `pull_request_target`, or a self-hosted runner that keeps its state between jobs.
# - A pull request can edit this file, and so make its own check green. Read every change outside
#   golf/ before merging; a CODEOWNERS rule can require that.
# - Verdicts are cached in the user's cache folder. Do not save that folder for other jobs.
name: golf
on: pull_request
permissions:
  contents: read

jobs:
  judge:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      # Before the checkout, so that nothing submitted can take part in it.
      - name: Install golfcheck
        env:
          GOLFCHECK: ${{ vars.GOLFCHECK }}
        run: pip install "git+$GOLFCHECK"

      # The pull request as merged, whose first parent is the base branch.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
          persist-credentials: false

      - name: Take only the answers from the pull request
        run: |
          git checkout --quiet --force --detach "$GITHUB_SHA^1"
          git diff --raw -z --no-renames --no-abbrev HEAD "$GITHUB_SHA" > "$RUNNER_TEMP/changes"
          : > "$RUNNER_TEMP/answers"
          name='[A-Za-z0-9][A-Za-z0-9_.+-]*'
          while read -r -d '' _ mode _ blob status && IFS= read -r -d '' file; do
            if [[ $file != golf/* ]]; then
              echo "::warning::A change outside golf/ was not judged. Review it before merging."
            elif [[ $status == D ]]; then
              rm -f -- "$file"
            elif [[ $mode == 100* && $file =~ ^golf(/$name){1,2}$ ]]; then
              rm -f -- "$file"
              mkdir -p "${file%/*}"
              git cat-file blob "$blob" > "$file"
              echo "$file" >> "$RUNNER_TEMP/answers"
            else
              echo "::error::An answer must be a regular file with a plain name, not a link."
              exit 1
            fi
          done < "$RUNNER_TEMP/changes"

      # A named answer fails if the runner lacks its language. With none, everything is judged.
      - name: Judge the answers
        run: |
          mapfile -t answers < "$RUNNER_TEMP/answers"
          golfcheck verify --require-sandbox --format github "${answers[@]}"

      - name: Compare with the base branch
        run: golfcheck diff --require-sandbox --format markdown >> "$GITHUB_STEP_SUMMARY"
