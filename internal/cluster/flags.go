package cluster

import (
	"cmp"
	"os"

	"github.com/spf13/pflag"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
)

const defaultAddress = "127.0.0.1:7233"

// temporalFlags are spelled as the temporal command spells them. Each overrides a
// variable, which overrides Temporal's config file.
var temporalFlags = []struct {
	name, short, variable, usage string
	isSwitch                     bool
}{
	{"address", "", "TEMPORAL_ADDRESS", "the Temporal server's `HOST:PORT` (default " + defaultAddress + ")", false},
	{"namespace", "n", "TEMPORAL_NAMESPACE", "the `NAME` of the namespace (default \"default\")", false},
	{"api-key", "", "TEMPORAL_API_KEY", "an API `KEY`, which turns TLS on", false},
	{"tls", "", "TEMPORAL_TLS", "use TLS, as any other TLS flag does", true},
	{"tls-cert-path", "", "TEMPORAL_TLS_CLIENT_CERT_PATH", "the client's certificate `FILE`", false},
	{"tls-cert-data", "", "TEMPORAL_TLS_CLIENT_CERT_DATA", "the client's certificate, as `PEM`", false},
	{"tls-key-path", "", "TEMPORAL_TLS_CLIENT_KEY_PATH", "the client's private key `FILE`", false},
	{"tls-key-data", "", "TEMPORAL_TLS_CLIENT_KEY_DATA", "the client's private key, as `PEM`", false},
	{"tls-ca-path", "", "TEMPORAL_TLS_SERVER_CA_CERT_PATH", "the certificate `FILE` of the server's authority", false},
	{"tls-ca-data", "", "TEMPORAL_TLS_SERVER_CA_CERT_DATA", "the authority's certificate, as `PEM`", false},
	{"tls-server-name", "", "TEMPORAL_TLS_SERVER_NAME", "the `NAME` that the server's certificate must have", false},
	{"tls-disable-host-verification", "", "TEMPORAL_TLS_DISABLE_HOST_VERIFICATION", "trust any server", true},
	{"config-file", "", "TEMPORAL_CONFIG_FILE", "Temporal's config `FILE`", false},
}

// connectionFlags say where the cluster is. They are an [envconfig.EnvLookup].
type connectionFlags struct {
	queue      string
	byVariable map[string]*pflag.Flag
}

func (f *connectionFlags) add(set *pflag.FlagSet) {
	set.StringVarP(&f.queue, "task-queue", "t", "folkwork", "the `NAME` that workers and studies meet under")
	f.byVariable = map[string]*pflag.Flag{}
	for _, flag := range temporalFlags {
		if flag.isSwitch {
			set.BoolP(flag.name, flag.short, false, flag.usage)
		} else {
			set.StringP(flag.name, flag.short, "", flag.usage)
		}
		f.byVariable[flag.variable] = set.Lookup(flag.name)
	}
}

func (f *connectionFlags) Environ() []string { return os.Environ() }

func (f *connectionFlags) LookupEnv(variable string) (string, bool) {
	if flag := f.byVariable[variable]; flag != nil && flag.Changed {
		return flag.Value.String(), true
	}
	return os.LookupEnv(variable)
}

func (f *connectionFlags) options() (client.Options, error) {
	options, err := envconfig.LoadClientOptions(envconfig.LoadClientOptionsRequest{EnvLookup: f})
	options.HostPort = cmp.Or(options.HostPort, defaultAddress)
	options.Namespace = cmp.Or(options.Namespace, client.DefaultNamespace)
	return options, err
}
