//! The certificate and the key for `https`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::rustls::{Error, ServerConfig};

use crate::base::bytes_to_text;
use crate::tr;

#[derive(Clone)]
pub struct Tls(pub(super) TlsAcceptor);

#[derive(Debug, thiserror::Error)]
pub enum TlsError {
    #[error("{}", tr!("{file} holds no certificate. It must be a PEM file, with a line that says BEGIN CERTIFICATE.", file = .0.display()))]
    NoCertificate(PathBuf),
    #[error("{}", tr!("{file} holds no private key. It must be a PEM file without a password, with a line that says BEGIN PRIVATE KEY.", file = .0.display()))]
    NoKey(PathBuf),
    #[error("{}", tr!("The key does not belong to the certificate. The server's own certificate must come first in its file."))]
    Mismatch,
    #[error("{}", tr!("The certificate and its key cannot be used: {reason}.", reason = .0))]
    Unusable(Error),
}

impl Tls {
    /// Each is a file's name and its content.
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum key exchange, but is far lighter to build"
    )]
    pub fn from_pem(chain: (&Path, &[u8]), key: (&Path, &[u8])) -> Result<Self, TlsError> {
        let certificates = CertificateDer::pem_slice_iter(bytes_to_text(chain.1).as_bytes())
            .collect::<Result<Vec<_>, _>>()
            .ok()
            .filter(|all| !all.is_empty())
            .ok_or_else(|| TlsError::NoCertificate(chain.0.to_owned()))?;
        let key = PrivateKeyDer::from_pem_slice(bytes_to_text(key.1).as_bytes())
            .map_err(|_| TlsError::NoKey(key.0.to_owned()))?;
        let config = ServerConfig::builder_with_provider(ring::default_provider().into())
            .with_safe_default_protocol_versions()
            .and_then(|it| it.with_no_client_auth().with_single_cert(certificates, key));
        match config {
            Ok(config) => Ok(Self(Arc::new(config).into())),
            Err(Error::InconsistentKeys(_)) => Err(TlsError::Mismatch),
            Err(error) => Err(TlsError::Unusable(error)),
        }
    }
}
