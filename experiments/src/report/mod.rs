//! The results of a run, as tables, a page or rows of data.
