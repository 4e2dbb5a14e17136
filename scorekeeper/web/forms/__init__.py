"""WTForms forms. The gate in `access` checks the CSRF token for all of them."""
