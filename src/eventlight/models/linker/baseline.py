"""The usual baseline across documents: the same lemma, in articles that cluster together."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from eventlight.document import Document
from eventlight.encoding.subwords import Subwords
from eventlight.models.linker.terms import COMMON, Words
from eventlight.protocols.bundles import articles
from eventlight.tasks.stems import trigger_stems

# The least mean cosine between two clusters of articles that are joined. Chosen on ECB+'s and GVC's dev parts.
LEAST_COSINE = 0.15


def same_stem_in_like_articles(document: Document, subwords: Subwords) -> Document:
    parts, chains = articles(document), defaultdict(list)
    for article, cluster in zip(parts, _clusters(parts, subwords), strict=True):
        for event in article.events or ():
            chains[cluster, trigger_stems(article, event)].append(event.id)
    return replace(document, clusters=tuple(tuple(chain) for chain in chains.values() if len(chain) > 1))


def _clusters(parts: list[Document], subwords: Subwords) -> list[int]:
    """By average linkage over TF-IDF vectors."""
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(parts) == 1:
        return [0]
    bags = [words.terms[words.ranks > COMMON] for words in (Words.of(each.text, subwords) for each in parts)]
    terms, columns = np.unique(np.concatenate(bags), return_inverse=True)
    rows = np.repeat(np.arange(len(parts)), list(map(len, bags)))
    vectors = csr_array((np.ones(len(rows)), (rows, columns)), (len(parts), len(terms)))
    vectors.data = (1 + np.log(vectors.data)) * np.log1p(len(parts) / np.bincount(vectors.indices))[vectors.indices]
    products = (vectors @ vectors.T).toarray()
    lengths = np.sqrt(products.diagonal()) + 1e-9
    distances = (1 - products / lengths / lengths[:, None])[np.triu_indices(len(parts), 1)].clip(min=0)
    return fcluster(linkage(distances, "average"), 1 - LEAST_COSINE, "distance").tolist()
