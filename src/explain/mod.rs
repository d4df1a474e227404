//! What the page shows about a run: sentences, views, links, why not, and the search.
