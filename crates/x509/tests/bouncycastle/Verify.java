import java.io.FileInputStream;
import java.io.InputStream;
import java.security.PublicKey;
import java.security.Security;
import java.security.SignatureException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;

/**
 * {@code java Verify.java alias|unaided (CA CERTIFICATE)...} has Bouncy Castle verify each
 * certificate under its CA's key, and reject it once its last byte has been changed.
 */
public class Verify {
    public static void main(String[] arguments) throws Exception {
        var provider = new BouncyCastlePQCProvider();
        Security.addProvider(new BouncyCastleProvider());
        Security.addProvider(provider);
        var factory = CertificateFactory.getInstance("X.509", "BC");

        for (int i = 1; i < arguments.length; i += 2) {
            PublicKey key = read(factory, new FileInputStream(arguments[i])).getPublicKey();
            X509Certificate certificate = read(factory, new FileInputStream(arguments[i + 1]));
            if (arguments[0].equals("alias")) {
                provider.put("Alg.Alias.Signature." + certificate.getSigAlgOID(), "PICNIC");
            }
            certificate.checkValidity();
            certificate.verify(key, "BCPQC");

            byte[] changed = certificate.getEncoded();
            changed[changed.length - 1] ^= (byte) 0x80;
            try {
                read(factory, new java.io.ByteArrayInputStream(changed)).verify(key, "BCPQC");
                throw new AssertionError(arguments[i + 1] + " verifies with a changed signature");
            } catch (SignatureException expected) {
                System.out.println(arguments[i + 1] + ": OK");
            }
        }
    }

    private static X509Certificate read(CertificateFactory factory, InputStream in) throws Exception {
        try (in) {
            return (X509Certificate) factory.generateCertificate(in);
        }
    }
}
