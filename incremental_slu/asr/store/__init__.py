"""Models kept on this machine under a name: downloading, importing and finding them."""
