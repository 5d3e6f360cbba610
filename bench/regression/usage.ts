export const USAGE = `The regression set needs one model:

  npm run regression -- --url https://example.com/v1 --model NAME    with its key, if any, in SIDEHAND_KEY
  npm run regression -- --local granite|smollm                       a small model, on a llama-server of its own
  npm run regression -- --scripted solver|idle                       no model: passes, or fails, every task

  --provider NAME          as the options page lists it (Custom)
  --half tune|held-out     (both)
  --only TEXT              the tasks whose id holds this, such as weather/ or /zh
  --browser chrome|firefox (chrome)
  --steps N                the most that a task may take (10)
  --out FILE               each task's calls, answer and misses, as JSON

npm run bench runs it too if SIDEHAND_URL and SIDEHAND_MODEL are set.`;
