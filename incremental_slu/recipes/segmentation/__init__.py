"""Query segmentation: several requests in one breath, cut apart by the BiGRU-CRF."""
