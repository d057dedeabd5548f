using System;

namespace Folkwork
{
    /// <summary>The sort of a <see cref="FolkException"/>.</summary>
    public enum ErrorCode
    {
        /// <summary>No error.</summary>
        None,
        /// <summary>An argument is malformed.</summary>
        BadRequest,
        /// <summary>The protocol has no such op.</summary>
        UnknownOp,
        /// <summary>Nothing has been opened or loaded.</summary>
        NoWorld,
        /// <summary>The call names what is not there, or asks what cannot be.</summary>
        Invalid,
        /// <summary>The scenario's files have faults, or its setup fails.</summary>
        BadScenario,
        /// <summary>The save is damaged, or does not fit its patch.</summary>
        BadSave,
        /// <summary>A script error has ended the run. Another can be opened or loaded.</summary>
        RunFailed,
        /// <summary>It is not allowed from a host, as setting a path param is not.</summary>
        Refused,
        /// <summary>A bug in Folkwork.</summary>
        Internal,
        /// <summary>The world is gone: its child process has ended, or could not start.</summary>
        Gone,
    }

    /// <summary>A call has failed. Unless its code is RunFailed or Gone, the world is as it was.</summary>
    public sealed class FolkException : Exception
    {
        internal FolkException(ErrorCode code, string message, Exception? cause = null) : base(message, cause) =>
            Code = code;

        /// <summary>What sort of failure it is.</summary>
        public ErrorCode Code { get; }
    }
}
