"""Estimate the size of a job's files from the shapes of their arrays, which are stored uncompressed."""

from netspectra.methods.memory import MAX_DENSE_ATTRIBUTES, Size
from netspectra.tasks.table import LINKS, NODES, TASKS
from netspectra.workflow.plan import Artifact, Job, Plan
from netspectra.workflow.resources import get_problem_size

JOB_BYTES = 4_000
"""A job's manifest, costs, log and benchmark."""
FIXED_BYTES = {
    "download": 0,
    "fingerprints": 20_000,
    "pretrain": 2_000_000,
    "curves": 100_000,
    "tune": 5_000,
    "score": 50_000,
    "figure_data": 200_000,
}
"""Typical sizes, of the stages whose files depend little on the graph."""
NODE_BYTES = {"structural_features": 6 * 4, "svd": 256 * 4, "eigenpairs": 64 * 8}
SPARSE_ATTRIBUTES_PER_NODE = 64
"""Assumed where there are more than MAX_DENSE_ATTRIBUTES columns."""
TEST_FRACTION, MAX_TEST_EDGES, QUERIES_PER_TEST_EDGE = 0.1, 50_000, 18
"""Of a link split, whose queries include negatives and padding."""


def estimate_output_bytes(plan: Plan, job: Job) -> int | None:
    """Return the size of the files of `job`, without downloads; None if its graph's size is unknown."""
    artifact = plan.artifacts[job.artifact]
    seed_bytes = FIXED_BYTES.get(artifact.stage)
    if seed_bytes is None and _has_known_size(plan, artifact):
        seed_bytes = _estimate_seed_bytes(plan, artifact, get_problem_size(plan, artifact))
    return None if seed_bytes is None else JOB_BYTES + len(job.seeds) * seed_bytes


def _has_known_size(plan: Plan, artifact: Artifact) -> bool:
    """Without both counts in its dataset's entry, `artifact.size` is a placeholder."""
    while artifact.stage != "graph":
        artifact = plan.artifacts[(artifact.inputs.get("visible") or artifact.inputs["graph"])[0]]
    return all(artifact.options["dataset"][key] is not None for key in ("nodes", "edges"))


def _estimate_seed_bytes(plan: Plan, artifact: Artifact, size: Size) -> int | None:
    match artifact.stage:
        case "graph" | "largest_component" | "visible_graph":
            is_dense = size.attributes <= MAX_DENSE_ATTRIBUTES
            attribute_count = size.attributes if is_dense else SPARSE_ATTRIBUTES_PER_NODE
            return 16 * size.edges + size.nodes * (30 + 8 * attribute_count)
        case "embed":
            return size.nodes * size.width * 4
        case "cut_eigenpairs":
            return size.nodes * (artifact.options["k"] + 4) * 8
        case "eigenspace_features":
            return 8 * size.attributes * min(size.attributes, size.nodes)
        case "split":
            return _estimate_task_bytes(artifact, size)[0]
        case "predict":
            return _estimate_task_bytes(plan.artifacts[artifact.inputs["view"][0]], size)[1]
    return size.nodes * NODE_BYTES[artifact.stage] if artifact.stage in NODE_BYTES else None


def _estimate_task_bytes(split: Artifact, size: Size) -> tuple[int, int]:
    """Return the sizes of one seed's split and of one method's predictions."""
    if split.functions["split"] == TASKS[LINKS].split:
        query_count = int(QUERIES_PER_TEST_EDGE * min(TEST_FRACTION * size.edges, MAX_TEST_EDGES))
        return 28 * query_count, 4 * query_count
    if split.functions["split"] == TASKS[NODES].split:
        return 16 * size.nodes, 8 * size.classes * size.nodes // 5  # a fifth of the nodes are queries
    return 16 * size.nodes, 4 * size.nodes
