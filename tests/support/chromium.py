from tests.support.programs import chromium_on_path, light_chromium

# 127.0.0.1 counts as a secure origin. This name leads there too, but is plain HTTP.
PLAIN_HOST = "kitchen.test"
# As a server at home is reached: by what the router gives it, before and after, and by its name.
HOME_ADDRESSES, HOME_NAME = ("192.0.2.5", "192.0.2.9"), "hytta.local"


def launch(playwright, *, whole=False, **options):
    """`whole` is for what only the whole browser does, such as installing an app."""
    mapped = "".join(f"MAP {host} 127.0.0.1, " for host in (PLAIN_HOST, HOME_NAME, *HOME_ADDRESSES))
    rules = f"{mapped}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=(not whole and light_chromium()) or chromium_on_path(),
        args=[
            f"--host-resolver-rules={rules}",
            "--no-proxy-server",
            "--disable-gpu",
            # The proxy in the tests signs its own certificate.
            "--ignore-certificate-errors",
        ],
        **options,
    )
