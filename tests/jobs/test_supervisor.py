"""The true cause of a failure reaches every form of the leaderboard."""

import html

from pipeline_runs import read_leaderboard, run_snakemake, write_config

from netspectra.jobs.supervisor import _describe_exit

FAULTS = {
    "exception": ("raise ValueError('broken')", "ValueError: broken"),
    "exit": ("sys.exit(0)", "SystemExit: 0"),
    "status": ("os._exit(3)", "it exited with status 3, without a result"),
    "silent": ("os._exit(0)", "it exited with status 0, without a result"),
    "segfault": ("ctypes.string_at(0)", "it was killed by signal 11 (Segmentation fault)"),
    "memory": ("bytearray(2**60)", "it ran out of memory: MemoryError:"),
    "terminated": (
        "os.kill(os.getppid(), 15); time.sleep(60)",
        "it was terminated by SIGTERM, as on a cancellation",
    ),
}


def test_each_cause_is_named_with_its_log_even_if_no_row_finishes(tmp_path):
    for name, (statement, _) in FAULTS.items():
        source = f"import ctypes, os, sys, time\ndef classify(view, context):\n    {statement}\n"
        (tmp_path / f"fault_{name}.py").write_text(source)
    methods = {name: {"file": f"fault_{name}.py"} for name in FAULTS}
    write_config(tmp_path, {"seeds": [0], "methods": methods, "transfer": {"methods": list(FAULTS)}})
    run = run_snakemake(tmp_path)
    assert run.returncode == 1
    rows = read_leaderboard(tmp_path).set_index("method")
    assert rows.reason.to_dict() == {name: cause for name, (_, cause) in FAULTS.items()}
    markdown, page = ((tmp_path / f"outputs/small/leaderboard.{kind}").read_text() for kind in ("md", "html"))
    for row in rows.itertuples():
        for text in markdown.replace("\\", ""), html.unescape(page), run.stdout:
            assert row.reason in text and row.log in text
        assert row.reason in (tmp_path / row.log).read_text()
    assert 'fault_segfault.py", line 3' in (tmp_path / rows.log["segfault"]).read_text()


def test_sigkill_is_attributed_to_memory_only_after_an_oom_kill():
    assert _describe_exit(-9, has_oom_kill=True).startswith("it ran out of memory")
    assert _describe_exit(-9, has_oom_kill=False) == "it was killed by SIGKILL"
