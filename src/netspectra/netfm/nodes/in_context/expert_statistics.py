"""Per-expert quality statistics, from held-out labels and from unlabelled nodes."""

import numpy as np

INVERSE_TEMPERATURES = 1, 4


def compute_typical_margin(scores: np.ndarray) -> float:
    """Compute the self-weighted mean of the margin between the top score and the mean score.

    Parameters
    ----------
    scores
        One expert's scores, shape (nodes, classes).

    Returns
    -------
    margin
        `sum(m^2) / sum(m)` over the nodes' margins `m`, or 0 if none exceeds 1e-5.
    """
    margins = scores.max(axis=1) - scores.mean(axis=1)
    return float((margins**2).sum() / margins.sum()) if margins.max() > 1e-5 else 0.0


def compute_validation_statistics(validation_scores: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Compute accuracy, margin and likelihood statistics, shrunk towards 0 when labels are few.

    Parameters
    ----------
    validation_scores
        Centred held-out scores, shape (experts, validation rows, classes).
    labels
        Class of each validation row.

    Returns
    -------
    statistics
        Seven arrays of shape (experts,).
    """
    validation_scores = _transpose_scores(validation_scores)
    class_count, smoothed_count = validation_scores.shape[1], len(labels) + 2
    true_scores = validation_scores[:, labels, np.arange(len(labels))]
    max_scores = validation_scores.max(axis=1)
    gap_to_max = validation_scores - max_scores[:, None]
    t_statistic = true_scores.sum(axis=1) / np.sqrt((true_scores**2).sum(axis=1) + 1e-3)
    likelihoods = [
        inverse_temperature * (true_scores - max_scores)
        - np.log(np.exp((inverse_temperature * gap_to_max).clip(-30)).mean(axis=1))
        for inverse_temperature in INVERSE_TEMPERATURES
    ]
    return [
        2
        * ((true_scores == max_scores) / (gap_to_max == 0).sum(axis=1) - 1 / class_count).sum(axis=1)
        / smoothed_count,
        true_scores.sum(axis=1) / smoothed_count,
        t_statistic / smoothed_count**0.5,
        *(likelihood.sum(axis=1) / smoothed_count / np.log(class_count) for likelihood in likelihoods),
        np.arcsinh(t_statistic) / 2,
        (max_scores.sum(axis=1) + 2) / smoothed_count - 1,
    ]


def compute_unlabelled_statistics(
    sample_scores: np.ndarray, neighbour_scores: np.ndarray, sample_probabilities: np.ndarray
) -> list[np.ndarray]:
    """Compute agreement with the first stage and with neighbours, vote entropy and mean margin.

    Parameters
    ----------
    sample_scores
        Scores of a node sample, shape (experts, sample, classes).
    neighbour_scores
        The same for one random neighbour of each sampled node.
    sample_probabilities
        First-stage probabilities, shape (sample, classes).

    Returns
    -------
    statistics
        Four arrays of shape (experts,).
    """
    sample_scores, neighbour_scores = _transpose_scores(sample_scores), _transpose_scores(neighbour_scores)
    votes, neighbour_votes = _compute_votes(sample_scores), _compute_votes(neighbour_scores)
    vote_frequencies = votes.mean(axis=2)
    return [
        2 * np.einsum("ecn,nc->e", votes, sample_probabilities) / sample_probabilities.max(axis=1).sum() - 1,
        2 * np.einsum("ecn,ecn->e", votes - vote_frequencies[..., None], neighbour_votes) / votes.shape[2],
        2.5 + 3 * (vote_frequencies * np.log(vote_frequencies + 1e-6)).sum(axis=1) / np.log(votes.shape[1]),
        2 * (sample_scores.max(axis=1) - sample_scores.mean(axis=1)).mean(axis=1) - 1.5,
    ]


def _transpose_scores(scores: np.ndarray) -> np.ndarray:
    """Return shape (experts, classes, nodes), because reductions over a short last axis are slow."""
    return np.ascontiguousarray(scores.transpose(0, 2, 1))


def _compute_votes(scores: np.ndarray) -> np.ndarray:
    """One-hot encode the top class, dividing the vote equally among ties."""
    is_max = scores == scores.max(axis=1, keepdims=True)
    return is_max / is_max.sum(axis=1, keepdims=True, dtype=np.float32)
