import math

import pytest

from netspectra.slurm.partitions import parse_partitions


@pytest.mark.parametrize(
    "gres, expected",
    [
        ("(null)", set()),
        ("gpu:4", {""}),
        ("gpu:4(S:0-1)", {""}),
        ("gpu:1g.10gb:7(S:0,1),gpu:a100-80gb:2,shard:8", {"1g.10gb", "a100-80gb"}),
        ("tmpdisk:100G,gpumem:no_consume:80G", set()),
    ],
)
def test_gpu_types_are_parsed(gres, expected):
    assert parse_partitions("", f"p|8|1000|{gres}")[0].gpu_types == expected


@pytest.mark.parametrize(
    "settings, expected",
    [
        ("MaxTime=2-12:30:00 MaxMemPerNode=500 MaxCPUsPerNode=2", (2, 500, 3630)),
        ("MaxTime=UNLIMITED MaxMemPerNode=UNLIMITED MaxCPUsPerNode=UNLIMITED", (8, 1000, math.inf)),
    ],
)
def test_limits_are_the_lower_of_the_partition_and_the_node(settings, expected):
    assert parse_partitions(f"PartitionName=p {settings}", "p|8|1000|(null)")[0].limits == expected
