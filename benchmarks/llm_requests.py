"""The time of a whole `score` with the LLM judge, against a stand-in server whose replies take a set time."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from llm_lab import scored, serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=1000)
    parser.add_argument("--concurrency", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=0.2, help="of one reply")
    args = parser.parse_args()
    arrivals = []

    def answer(request):
        arrivals.append(time.monotonic())
        time.sleep(args.seconds)
        return scored(80)

    with tempfile.TemporaryDirectory() as folder, serving(answer) as server:
        source, text = Path(folder, "source.txt"), Path(folder, "output.txt")
        source.write_text("".join(f"Satz Nummer {number}.\n" for number in range(args.requests)))
        text.write_text("".join(f"Sentence number {number}.\n" for number in range(args.requests)))
        metric = f"{{name: llm, model: m, concurrency: {args.concurrency}}}"
        command = [sys.executable, "-m", "mtdisparity", "score", "--hypothesis", text, "--source", source]
        variables = {"OPENAI_BASE_URL": server.url, "OPENAI_API_KEY": "", "MTDISPARITY_SCORE_CACHE": folder}
        start = time.monotonic()
        subprocess.run([*command, "--metrics", metric], env=os.environ | variables, check=True)
        whole = time.monotonic() - start
    ideal, asking = args.requests * args.seconds / args.concurrency, arrivals[-1] + args.seconds - arrivals[0]
    print(f"{len(arrivals)} requests; the ideal is {ideal:.1f} s")
    print(f"first request to last reply: {asking:.1f} s, {asking / ideal:.2f} times the ideal")
    print(f"the whole command: {whole:.1f} s, {whole / ideal:.2f} times the ideal")


if __name__ == "__main__":
    main()
