//! Sharing the items of a batch among threads.

use alloc::vec::Vec;

use crate::options::Options;

/// The results of `work`, in the order of the items. Each thread takes whole items.
pub(crate) fn map_batch<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    options: &Options,
    work: impl Fn(T, &Options) -> R + Sync,
) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    #[cfg(feature = "rayon")]
    if options.workers() > 1 && items.len() > 1 {
        use rayon::prelude::*;

        let each = options.threads(false);
        return items
            .into_par_iter()
            .map(|item| work(item, &each))
            .collect();
    }
    items.into_iter().map(|item| work(item, options)).collect()
}
